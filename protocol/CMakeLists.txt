rensa_library(rensa_protocol . rensa_game PkgConfig::MSGPACK)
