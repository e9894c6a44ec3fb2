vitrine_sources(demo_sources ${CMAKE_CURRENT_SOURCE_DIR}/demo)
add_library(demo_company STATIC ${demo_sources})
target_include_directories(demo_company PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(demo_company PRIVATE Vitrine::sdk SQLite::SQLite3 fmt::fmt)
