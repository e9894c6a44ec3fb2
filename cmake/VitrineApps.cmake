# vitrine_add_apps(TARGET FOLDER)
# Puts each FOLDER/NAME.html into the program TARGET, whose tools can then say `.app = {"NAME"}`.
# `vitrine bundle` first makes one file of it and the scripts, styles, images and fonts that it uses.
function(vitrine_add_apps target folder)
  cmake_path(ABSOLUTE_PATH folder NORMALIZE)
  get_target_property(type ${target} TYPE)
  if(type STREQUAL "STATIC_LIBRARY")
    message(FATAL_ERROR "vitrine_add_apps: the linker would drop the apps of the static library "
      "${target}. Add them to the program that links it.")
  endif()
  if(NOT IS_DIRECTORY ${folder})
    message(FATAL_ERROR "vitrine_add_apps: ${folder} is not a folder.")
  endif()

  file(GLOB pages CONFIGURE_DEPENDS ${folder}/*.html)
  file(GLOB_RECURSE inputs CONFIGURE_DEPENDS ${folder}/*)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/VitrineWriteApp.cmake)
  set(work ${CMAKE_CURRENT_BINARY_DIR}/${target}-apps)
  file(MAKE_DIRECTORY ${work})
  foreach(page IN LISTS pages)
    cmake_path(GET page STEM LAST_ONLY name)
    if(NOT name MATCHES "^[A-Za-z0-9_.-]+$")
      message(FATAL_ERROR "vitrine_add_apps: rename ${page} to letters, digits, _, - and . only.")
    endif()
    add_custom_command(
      OUTPUT ${work}/${name}.cpp
      BYPRODUCTS ${work}/${name}.html
      COMMAND Vitrine::vitrine bundle ${page} -o ${work}/${name}.html
      COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DFOLDER=${work} -P ${script}
      DEPENDS ${inputs} ${script} Vitrine::vitrine
      COMMENT "Embedding the app ${name}"
      VERBATIM)
    target_sources(${target} PRIVATE ${work}/${name}.cpp)
  endforeach()
endfunction()
