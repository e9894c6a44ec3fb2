# What find_package(Vitrine) gives: Vitrine::sdk, the program Vitrine::vitrine, vitrine_add_apps().
if(CMAKE_VERSION VERSION_LESS 3.20)
  message(FATAL_ERROR "Vitrine needs CMake 3.20 or later.")
endif()
include(${CMAKE_CURRENT_LIST_DIR}/VitrineTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/VitrineApps.cmake)
