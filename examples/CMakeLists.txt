vitrine_sources(demo_sources ${CMAKE_CURRENT_SOURCE_DIR}/demo)
add_library(demo_company STATIC ${demo_sources})
target_include_directories(demo_company PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(demo_company PRIVATE Vitrine::sdk SQLite::SQLite3 fmt::fmt)

add_executable(demo-server demo/main.cpp)
target_link_libraries(demo-server PRIVATE demo_company)

add_executable(hello-server hello/main.cpp)
target_link_libraries(hello-server PRIVATE Vitrine::sdk)
