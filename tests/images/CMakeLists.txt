weft_test(image_tests SOURCES format_test.cpp object_test.cpp sampling_test.cpp USES weft_api_fixture)
weft_add_test(image_tests_serial COMMAND image_tests --gtest_brief=1 --gtest_filter=-*EveryFormat*
              ENVIRONMENT WEFT_DEVICES=serial)
