# spv2ir_add_shader(SOURCE [CHECK_ONLY] [TARGET_ENV ENV] [GLSLANG_FLAGS FLAG...] [FLAGS FLAG...] [OUTPUT VARIABLE])
#
# Compiles a GLSL file with glslang, and then checks and lowers it with `spv2ir --strict`. A .spv or a .spvasm file skips
# the first step. An invalid shader stops the build, with positions in its source, and a change to a file that it
# includes rebuilds it. In the build folder it leaves SOURCE.spv and SOURCE.ll, or with CHECK_ONLY an empty
# SOURCE.checked. VARIABLE gets the path of that last file. ENV is vulkan1.3 unless it is given.
#
# Include this file as it is, or call find_package(spv2ir). It needs CMake 3.20.
include_guard(GLOBAL)

function(spv2ir_add_shader source)
  cmake_parse_arguments(PARSE_ARGV 1 arg "CHECK_ONLY" "TARGET_ENV;OUTPUT" "GLSLANG_FLAGS;FLAGS")
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "spv2ir_add_shader does not know ${arg_UNPARSED_ARGUMENTS}")
  endif()
  if(NOT arg_TARGET_ENV)
    set(arg_TARGET_ENV vulkan1.3)
  endif()
  # A release has the command in the folder above this one.
  find_program(SPV2IR spv2ir HINTS "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/.." "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../.." REQUIRED)

  cmake_path(ABSOLUTE_PATH source NORMALIZE OUTPUT_VARIABLE input)
  cmake_path(RELATIVE_PATH input OUTPUT_VARIABLE relative)
  # The outputs of a file outside this folder must still be inside the build folder.
  string(REPLACE "../" "__/" relative "${relative}")
  set(stem "${CMAKE_CURRENT_BINARY_DIR}/${relative}")
  cmake_path(GET stem PARENT_PATH folder)
  set(make_folder COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}")

  set(module "${input}")
  if(NOT input MATCHES "\\.(spv|spvasm)$")
    find_program(GLSLANG NAMES glslangValidator glslang REQUIRED)
    set(module "${stem}.spv")
    add_custom_command(
      OUTPUT "${module}"
      DEPENDS "${input}"
      DEPFILE "${module}.d"
      ${make_folder}
      COMMAND "${GLSLANG}" --quiet -V -g --target-env ${arg_TARGET_ENV} ${arg_GLSLANG_FLAGS}
              --depfile "${module}.d" "${input}" -o "${module}"
      VERBATIM)
  endif()

  set(spv2ir COMMAND "${SPV2IR}" --strict --target-env ${arg_TARGET_ENV} ${arg_FLAGS} "${module}")
  if(arg_CHECK_ONLY)
    # A check has no output, so an empty file records that it passed.
    set(output "${stem}.checked")
    set(commands ${spv2ir} --check COMMAND "${CMAKE_COMMAND}" -E touch "${output}")
  else()
    set(output "${stem}.ll")
    set(commands ${spv2ir} -o "${output}")
  endif()
  add_custom_command(OUTPUT "${output}" DEPENDS "${module}" "${SPV2IR}" ${make_folder} ${commands} VERBATIM)

  # Target names are global, and two paths can give one identifier.
  string(MAKE_C_IDENTIFIER "${relative}" name)
  string(SHA1 hash "${output}")
  string(SUBSTRING "${hash}" 0 8 hash)
  add_custom_target(shader_${name}_${hash} ALL DEPENDS "${output}")
  if(arg_OUTPUT)
    set(${arg_OUTPUT} "${output}" PARENT_SCOPE)
  endif()
endfunction()
