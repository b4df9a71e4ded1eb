rensa_library(rensa_client_core core rensa_protocol rensa_ai)


rensa_library(rensa_client_net net rensa_client_core rensa_io)

rensa_library(rensa_bot bot rensa_client_net rensa_ai PkgConfig::JANSSON)
rensa_program(rensa-bot bot rensa_bot)
