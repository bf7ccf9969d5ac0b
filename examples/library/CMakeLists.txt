cmake_minimum_required(VERSION 3.20)
project(functions C)
find_package(spv2ir REQUIRED)
find_package(LLVM REQUIRED CONFIG)

add_executable(functions main.c)
target_include_directories(functions PRIVATE ${LLVM_INCLUDE_DIRS})
target_link_libraries(functions spv2ir::spv2ir LLVM)
