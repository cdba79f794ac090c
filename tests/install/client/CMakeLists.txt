# Another project, which finds an installed Weft.
cmake_minimum_required(VERSION 3.25)
project(Client C)

find_package(Weft REQUIRED)
add_executable(client client.c)
target_link_libraries(client PRIVATE Weft::OpenCL)
