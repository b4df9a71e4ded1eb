

rensa_library(rensa_client_net net rensa_client_core rensa_io)

rensa_library(rensa_bot bot rensa_client_net rensa_ai PkgConfig::JANSSON)
if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/core/client.c)
  rensa_program(rensa-bot bot rensa_bot)
endif()
