# A project of its own, on the installed SDK. Copy this folder to start yours.
cmake_minimum_required(VERSION 3.20)
project(Weather CXX)

find_package(Vitrine 0.1 REQUIRED)
add_executable(weather main.cpp)
target_link_libraries(weather PRIVATE Vitrine::sdk)
vitrine_add_apps(weather apps)
