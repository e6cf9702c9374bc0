# Gathers the library's dependencies in one target.

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(CURL REQUIRED)
pkg_check_modules(packages REQUIRED IMPORTED_TARGET
                  glib-2.0 jansson sqlite3>=3.51.3 adbc-driver-manager minizip expat zlib openblas)
pkg_check_modules(microhttpd REQUIRED IMPORTED_TARGET libmicrohttpd)

find_library(XGBOOST_LIBRARY xgboost REQUIRED)
find_library(DUCKDB_LIBRARY duckdb REQUIRED)
find_library(ONNXRUNTIME_LIBRARY onnxruntime REQUIRED)
find_path(XGBOOST_INCLUDE xgboost/c_api.h REQUIRED)
find_path(ONNXRUNTIME_INCLUDE onnxruntime_c_api.h REQUIRED
          PATH_SUFFIXES onnxruntime onnxruntime/core/session)

add_library(dependencies INTERFACE)
target_include_directories(dependencies SYSTEM INTERFACE ${XGBOOST_INCLUDE} ${ONNXRUNTIME_INCLUDE})
target_link_libraries(dependencies INTERFACE PkgConfig::packages CURL::libcurl Threads::Threads
                      ${XGBOOST_LIBRARY} ${DUCKDB_LIBRARY} ${ONNXRUNTIME_LIBRARY} m)
