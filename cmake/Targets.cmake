option(MLPATCH_WERROR "Treat compiler warnings as errors" OFF)
option(MLPATCH_UNITY "Compile each folder as one unit, which is several times quicker" ON)
option(MLPATCH_PORTABLE "Use POSIX calls in place of those that only Linux has" OFF)

# Gives a target the project's language level and warnings.
function(mlpatch_configure_target target)
  target_compile_features(${target} PRIVATE cxx_std_20)
  set_target_properties(${target} PROPERTIES
    CXX_EXTENSIONS OFF
    CXX_SCAN_FOR_MODULES OFF
    UNITY_BUILD ${MLPATCH_UNITY}
    UNITY_BUILD_MODE GROUP)
  if(MLPATCH_PORTABLE)
    target_compile_definitions(${target} PRIVATE MLPATCH_PORTABLE)
  endif()
  if(WIN32)
    target_compile_definitions(${target} PRIVATE
      NOMINMAX WIN32_LEAN_AND_MEAN _WIN32_WINNT=0x0A00 _CRT_SECURE_NO_WARNINGS)
  endif()
  if(MINGW)
    target_compile_options(${target} PRIVATE -Wa,-mbig-obj)
  endif()
  if(MSVC)
    target_compile_options(${target} PRIVATE /W3 /utf-8 /bigobj $<$<BOOL:${MLPATCH_WERROR}>:/WX>)
  else()
    target_compile_options(${target} PRIVATE
      -Wall -Wextra -Wshadow $<$<BOOL:${MLPATCH_WERROR}>:-Werror>)
    # GCC 12 warns falsely inside std::string's operator+ (GCC bug 105329).
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
      target_compile_options(${target} PRIVATE -Wno-restrict)
    endif()
    # GCC 11 takes std::optional's value_or for a read of what was never set.
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12)
      target_compile_options(${target} PRIVATE -Wno-maybe-uninitialized)
    endif()
  endif()
endfunction()

# Adds the sources in and below each folder to a target, one unity group a folder. A file that ends
# in _posix.cc or _windows.cc is built on that platform only, in a group apart that keeps system
# headers in.
function(mlpatch_add_folders target)
  list(TRANSFORM ARGN APPEND "/*.cc" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" ${patterns})
  if(WIN32)
    list(FILTER sources EXCLUDE REGEX "_posix\\.cc$")
  else()
    list(FILTER sources EXCLUDE REGEX "_windows\\.cc$")
  endif()
  target_sources(${target} PRIVATE ${sources})
  foreach(source IN LISTS sources)
    get_filename_component(folder "all/${source}" DIRECTORY)
    string(REGEX REPLACE "^all/(src/)?" "" group "${folder}")
    string(REPLACE "/" "_" group "${group}")
    if(source MATCHES "_(posix|windows)\\.cc$")
      string(APPEND group "_platform")
    endif()
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "${group}")
  endforeach()
endfunction()
