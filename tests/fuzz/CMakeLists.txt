add_library(fuzz_fixtures STATIC mutate.c screen.c)
target_link_libraries(fuzz_fixtures PUBLIC rensa_ui)

# `name`_fuzz.c and any SOURCES: a libFuzzer program with RENSA_FUZZ, and otherwise a test that runs
# corpus/`name`. With MUTATOR it defines mutate_structure.
function(rensa_fuzz_target name)
  cmake_parse_arguments(THE MUTATOR "" "SOURCES;LIBRARIES" ${ARGN})
  add_executable(fuzz_${name} ${name}_fuzz.c ${THE_SOURCES})
  target_link_libraries(fuzz_${name} PRIVATE fuzz_fixtures ${THE_LIBRARIES})
  set_target_properties(fuzz_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  if(RENSA_FUZZ)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    target_sources(fuzz_${name} PRIVATE $<$<BOOL:${THE_MUTATOR}>:mutator.c>)
  else()
    target_sources(fuzz_${name} PRIVATE corpus_main.c)
    target_link_libraries(fuzz_${name} PRIVATE rensa_test_support)
    add_test(NAME fuzz/${name} COMMAND fuzz_${name} ${CMAKE_CURRENT_SOURCE_DIR}/corpus/${name})
    set_tests_properties(fuzz/${name} PROPERTIES TIMEOUT 600)
  endif()
endfunction()

rensa_fuzz_target(requests MUTATOR SOURCES script.c world.c LIBRARIES rensa_server_core)
rensa_fuzz_target(reports MUTATOR SOURCES script.c)
rensa_fuzz_target(replay MUTATOR)
rensa_fuzz_target(room MUTATOR LIBRARIES rensa_server_core)
rensa_fuzz_target(keys)
rensa_fuzz_target(invite LIBRARIES rensa_io)
rensa_fuzz_target(field)
rensa_fuzz_target(link)
rensa_fuzz_target(entrants LIBRARIES rensa_server_entrants)
rensa_fuzz_target(port LIBRARIES unit_web_fixtures)
rensa_fuzz_target(http LIBRARIES rensa_server_web)
rensa_fuzz_target(websocket LIBRARIES rensa_io)
rensa_fuzz_target(files LIBRARIES rensa_bot rensa_term rensa_server_host rensa_test_support)
rensa_fuzz_target(flags SOURCES bot_stand_ins.c command_check.c
                  LIBRARIES rensa_term rensa_server_cli rensa_bot)
foreach(symbol admin_call command_failed command_misused config_read_file folder_id_exists
        folder_make html_report_check league_play load_measure subcommand_read usage_read
        uv_loop_init)
  target_link_options(fuzz_flags PRIVATE LINKER:--wrap=${symbol})
endforeach()
rensa_fuzz_target(load LIBRARIES rensa_bot)
rensa_fuzz_target(codecs SOURCES line_check.c script.c tls_check.c
                  LIBRARIES rensa_bot rensa_server_cli rensa_wasm_glue rensa_test_support)
rensa_fuzz_target(host MUTATOR SOURCES script.c text_database.c world.c LIBRARIES rensa_server_cli)
target_link_options(fuzz_host PRIVATE
                    LINKER:--wrap=link_epoch,--wrap=link_send,--wrap=link_unsent_bytes)
