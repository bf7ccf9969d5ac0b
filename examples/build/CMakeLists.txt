cmake_minimum_required(VERSION 3.20)
project(shaders NONE)
include(../../cmake/spv2irShader.cmake)

spv2ir_add_shader(scale.comp)
