# A user's project. check-programs.sh copies it out of the tree and gives it VERSION.
cmake_minimum_required(VERSION 3.19)
project(main_job C CXX)

foreach(unmet 0.0.1 ${VERSION}.1 99 0...<${VERSION})
  find_package(tfpb ${unmet} QUIET)
  if(tfpb_FOUND)
    message(FATAL_ERROR "tfpb ${tfpb_VERSION} was taken for ${unmet}")
  endif()
endforeach()
find_package(tfpb ${VERSION} EXACT REQUIRED)
find_package(tfpb 0...${VERSION} REQUIRED)
find_package(tfpb REQUIRED)

if(NOT EXISTS "${tfpb_PROTO_DIR}/tensorflow/core/protobuf/config.proto")
  message(FATAL_ERROR "no schema in ${tfpb_PROTO_DIR}")
endif()
add_custom_target(plugin_runs ALL COMMAND tfpb::protoc-gen-tfpb --version)

set(CMAKE_C_STANDARD 11)
set(CMAKE_CXX_STANDARD 17)
add_compile_options(-Wall -Wextra -Werror)

function(add_program name source library)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE ${library})
endfunction()

add_program(c_shared main_job.c tfpb::tfpb)
add_program(c_static main_job.c tfpb::tfpb_static)
add_program(cxx_shared main_job.cc tfpb::tfpb)
add_program(cxx_static main_job.cc tfpb::tfpb_static)
