# find_package(spv2ir) gives the libraries spv2ir::spv2ir, which is shared, and spv2ir::static, and the function
# spv2ir_add_shader. This file is installed in PREFIX/lib/cmake/spv2ir, and finds the rest from there.
include("${CMAKE_CURRENT_LIST_DIR}/spv2irShader.cmake")
if(TARGET spv2ir::spv2ir)
  return()
endif()

get_filename_component(spv2ir_PREFIX "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

add_library(spv2ir::spv2ir SHARED IMPORTED)
set_target_properties(spv2ir::spv2ir PROPERTIES
  IMPORTED_LOCATION "${spv2ir_PREFIX}/lib/libspv2ir.so.1"
  IMPORTED_SONAME libspv2ir.so.1
  INTERFACE_INCLUDE_DIRECTORIES "${spv2ir_PREFIX}/include")

add_library(spv2ir::static STATIC IMPORTED)
set_target_properties(spv2ir::static PROPERTIES
  IMPORTED_LOCATION "${spv2ir_PREFIX}/lib/libspv2ir.a"
  INTERFACE_INCLUDE_DIRECTORIES "${spv2ir_PREFIX}/include"
  INTERFACE_LINK_OPTIONS -pthread)
