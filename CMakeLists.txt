cmake_minimum_required(VERSION 3.25)
file(STRINGS include/fire.h version REGEX "^#define FIRE_VERSION ")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(fire VERSION ${version} LANGUAGES C)

option(FIRE_WERROR "Treat warnings as errors" OFF)
option(FIRE_TESTS "Build the tests and benchmarks" ON)
set(FIRE_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE RelWithDebInfo)
endif()
set(CMAKE_C_FLAGS_RELWITHDEBINFO "-O2 -g") # Assertions stay on.
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_options(-Wall -Wextra -Wshadow -Wformat=2 -Wstrict-prototypes -Wmissing-prototypes
                    -Wvla -Wno-missing-field-initializers $<$<BOOL:${FIRE_WERROR}>:-Werror>)
if(FIRE_SANITIZE)
    add_compile_options(-fsanitize=${FIRE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${FIRE_SANITIZE})
    # GCC moves a frame to ASan's fake stack without aligning it for vectors of 64 bytes.
    set_source_files_properties(src/forest/kernel_avx512.c PROPERTIES COMPILE_OPTIONS
                                $<$<C_COMPILER_ID:GNU>:--param=asan-use-after-return=0>)
endif()

include(cmake/dependencies.cmake)
include(cmake/resources.cmake)

# Writes a line MACRO(NAME) for each FOLDER/NAME.c, so that a new file needs no registering.
function(list_files folder macro output)
    file(GLOB names CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/${folder} ${folder}/*.c)
    list(TRANSFORM names REPLACE "(.*)\\.c" "${macro}(\\1)\n")
    list(JOIN names "" names)
    file(CONFIGURE OUTPUT generated/${output} CONTENT "@names@" @ONLY)
endfunction()

# Everything inside the library, for the program and the tests, which use internal headers.
file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS src/*.c)
file(GLOB_RECURSE core_resources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     src/*.txt src/*.bin src/*.sql src/*.html src/*.css prompts/* web/* server/*.json cli/*.txt)
add_library(core STATIC ${core_sources})
embed_resources(core ${core_resources})
list_files(src/query/questions QUESTION questions.def)
list_files(src/rank/signals SIGNAL signals.def)
target_include_directories(core PUBLIC include src PRIVATE ${PROJECT_BINARY_DIR}/generated)
target_compile_definitions(core PUBLIC _GNU_SOURCE)
target_link_libraries(core PUBLIC dependencies)

add_library(library SHARED $<TARGET_OBJECTS:core>)
target_link_libraries(library PRIVATE dependencies)
target_include_directories(library PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
set_target_properties(library PROPERTIES OUTPUT_NAME fire VERSION ${PROJECT_VERSION} SOVERSION 0
                      LINK_DEPENDS ${PROJECT_SOURCE_DIR}/packaging/symbols.map)
target_link_options(library PRIVATE LINKER:--version-script=${PROJECT_SOURCE_DIR}/packaging/symbols.map)

file(GLOB server_sources CONFIGURE_DEPENDS server/*.c)
add_library(server STATIC ${server_sources})
target_include_directories(server PUBLIC .)
target_link_libraries(server PUBLIC core PkgConfig::microhttpd)

list_files(cli/commands COMMAND commands.def)
file(GLOB_RECURSE program_sources CONFIGURE_DEPENDS cli/*.c)
add_executable(fire ${program_sources})
target_include_directories(fire PRIVATE . ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(fire PRIVATE server)

include(packaging/install.cmake)

if(FIRE_TESTS)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(bench)
endif()
