# The programs that the official conformance suite drives: tests/interop/conformance.spec.ts.
add_executable(conformance-server server.cpp server_asking.cpp)
target_link_libraries(conformance-server PRIVATE Vitrine::sdk)

add_executable(conformance-client client.cpp)
target_link_libraries(conformance-client PRIVATE vitrine_auth)

foreach(program conformance-server conformance-client)
  target_compile_options(${program} PRIVATE -O0)
endforeach()
