rensa_library(rensa_server_core core rensa_protocol rensa_ai)

pkg_check_modules(SQLITE REQUIRED IMPORTED_TARGET sqlite3)
pkg_check_modules(WEBSOCKETS REQUIRED IMPORTED_TARGET libwebsockets)
rensa_library(rensa_server_host host rensa_server_core rensa_io PkgConfig::SQLITE
              PkgConfig::WEBSOCKETS)

rensa_program(rensa-server host rensa_server_host)
