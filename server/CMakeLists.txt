rensa_library(rensa_server_core core rensa_protocol rensa_ai)

pkg_check_modules(SQLITE REQUIRED IMPORTED_TARGET sqlite3)
rensa_library(rensa_server_host host rensa_server_core rensa_io PkgConfig::SQLITE)
