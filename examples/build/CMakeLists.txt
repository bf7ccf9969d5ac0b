cmake_minimum_required(VERSION 3.20)
project(shaders NONE)
find_program(GLSLANG glslangValidator REQUIRED)
find_program(SPV2IR spv2ir REQUIRED)

# add_shader(SOURCE [CHECK_ONLY]), where SOURCE is a path from this folder.
# An invalid shader stops the build, with positions in the GLSL source.
function(add_shader source)
  set(input ${CMAKE_CURRENT_SOURCE_DIR}/${source})
  set(stem ${CMAKE_CURRENT_BINARY_DIR}/${source})
  cmake_path(GET stem PARENT_PATH folder)
  add_custom_command(
    OUTPUT ${stem}.spv
    DEPENDS ${input}
    DEPFILE ${stem}.spv.d
    COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
    COMMAND ${GLSLANG} --quiet -V -g --target-env vulkan1.3 --depfile ${stem}.spv.d ${input} -o ${stem}.spv
    VERBATIM)

  set(spv2ir ${SPV2IR} --strict --target-env vulkan1.3 ${stem}.spv)
  if(CHECK_ONLY IN_LIST ARGN)
    # A check has no output, so an empty file records that it passed.
    set(output ${stem}.checked)
    set(commands COMMAND ${spv2ir} --check COMMAND ${CMAKE_COMMAND} -E touch ${output})
  else()
    set(output ${stem}.ll)
    set(commands COMMAND ${spv2ir} -o ${output})
  endif()
  add_custom_command(OUTPUT ${output} DEPENDS ${stem}.spv ${commands} VERBATIM)

  string(MAKE_C_IDENTIFIER shader_${source} target)
  add_custom_target(${target} ALL DEPENDS ${output})
endfunction()

add_shader(scale.comp)
