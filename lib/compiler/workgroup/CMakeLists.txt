weft_library(
  weft_workgroup
  SOURCES crossing.cpp
          entry.cpp
          item.cpp
          private_objects.cpp
          regions.cpp
          resumable.cpp
          scratch.cpp
  USES weft_transform)
