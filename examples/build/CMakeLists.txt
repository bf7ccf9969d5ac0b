cmake_minimum_required(VERSION 3.18)
project(shaders NONE)
find_program(GLSLANG glslangValidator REQUIRED)
find_program(SPV2IR spv2ir REQUIRED)

# An invalid shader stops the build, with positions in the GLSL source.
function(add_shader source)
  add_custom_command(
    OUTPUT ${source}.spv ${source}.ll
    DEPENDS ${source}
    COMMAND ${GLSLANG} --quiet -V -g --target-env vulkan1.3 ${CMAKE_CURRENT_SOURCE_DIR}/${source} -o ${source}.spv
    COMMAND ${SPV2IR} --strict --target-env vulkan1.3 ${source}.spv -o ${source}.ll
    VERBATIM)
  add_custom_target(shader_${source} ALL DEPENDS ${source}.ll)
endfunction()

add_shader(scale.comp)
