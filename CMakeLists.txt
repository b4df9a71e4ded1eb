cmake_minimum_required(VERSION 3.18)
project(Rensa VERSION 0.2.0 LANGUAGES C
        DESCRIPTION "Versus server, terminal client and bots for a falling-pair chain game")

option(RENSA_TESTS "Build the tests" OFF)
option(RENSA_PORTABLE_ONLY "Build only the libraries that need no libuv or OpenSSL" OFF)
option(RENSA_FUZZ "With the tests, link tests/fuzz to libFuzzer; see ./run fuzz" OFF)
option(RENSA_STRICT "Treat warnings in the source as errors" OFF)
set(RENSA_SANITIZE "" CACHE STRING "Sanitizers to build with, as for -fsanitize=")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(GNUInstallDirs)
include(CheckIPOSupported)
find_package(PkgConfig REQUIRED)

# Makes the target PkgConfig::`name` from the first of the pkg-config modules that is installed.
function(rensa_require name)
  pkg_search_module(${name} REQUIRED IMPORTED_TARGET ${ARGN})
  # Debian 13's msgpack-c.pc names a relative include folder, which CMake refuses.
  list(FILTER ${name}_INCLUDE_DIRS INCLUDE REGEX "^/")
  set_target_properties(PkgConfig::${name} PROPERTIES INTERFACE_INCLUDE_DIRECTORIES
                        "${${name}_INCLUDE_DIRS}")
endfunction()

# Makes the target `name` from a library that has no pkg-config file on Debian.
function(rensa_require_by_header name header library)
  find_path(${name}_INCLUDE_DIR ${header} REQUIRED)
  find_library(${name}_LIBRARY ${library} REQUIRED)
  add_library(${name} INTERFACE IMPORTED)
  target_include_directories(${name} INTERFACE ${${name}_INCLUDE_DIR})
  target_link_libraries(${name} INTERFACE ${${name}_LIBRARY})
endfunction()

# Every library, with its least version. `./run portability oldest` tests these.
rensa_require(MSGPACK msgpack-c>=3.1 msgpack>=3.1) # Fedora's; 3.3 is the oldest that is tested
rensa_require(SODIUM libsodium>=1.0.18)
rensa_require(UTF8PROC libutf8proc>=2.3.2) # how utf8proc 2.5 numbers itself for pkg-config
if(NOT RENSA_PORTABLE_ONLY)
  find_package(Iconv REQUIRED)
  find_package(Threads REQUIRED)
  rensa_require(INIH inih) # 53, which tells pkg-config no version
  rensa_require(JANSSON jansson>=2.13)
  rensa_require(NCURSES ncursesw>=6.2)
  rensa_require(OPENSSL openssl>=3.0)
  rensa_require(PQ libpq>=14) # the first with pipelines
  rensa_require(QRENCODE libqrencode>=4.0)
  rensa_require(SQLITE sqlite3>=3.34)
  rensa_require(UV libuv>=1.40)
  rensa_require_by_header(CSV csv.h csv) # 3.0
  rensa_require_by_header(HTTP_PARSER http_parser.h http_parser) # 2.9
  rensa_require_by_header(WSLAY wslay/wslay.h wslay) # 1.1
endif()

add_compile_definitions(_GNU_SOURCE RENSA_VERSION="${PROJECT_VERSION}")
include_directories(${PROJECT_SOURCE_DIR})
if(RENSA_SANITIZE)
  add_compile_options(-fsanitize=${RENSA_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${RENSA_SANITIZE})
elseif(CMAKE_BUILD_TYPE STREQUAL "Release")
  check_ipo_supported(RESULT CMAKE_INTERPROCEDURAL_OPTIMIZATION)
endif()

function(rensa_warn target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wshadow
                         $<$<BOOL:${RENSA_STRICT}>:-Werror>)
endfunction()

# A library of every C file under `folder` but main.c. Further arguments are what it links to.
function(rensa_library name folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.c)
  list(FILTER sources EXCLUDE REGEX "/main\\.c$")
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC ${ARGN})
  rensa_warn(${name})
endfunction()

# An installed program: `folder`/main.c, its libraries, and its page in docs/man.
function(rensa_program name folder)
  add_executable(${name} ${folder}/main.c)
  target_link_libraries(${name} PRIVATE ${ARGN})
  rensa_warn(${name})
  install(TARGETS ${name})
  file(GLOB page CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/man/${name}.6)
  install(FILES ${page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man6)
endfunction()

add_subdirectory(common)
add_subdirectory(protocol)
add_subdirectory(client)
if(NOT RENSA_PORTABLE_ONLY)
  add_subdirectory(server)
  add_subdirectory(docker)
endif()

if(RENSA_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
