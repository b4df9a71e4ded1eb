rensa_require(CMOCKA cmocka>=1.1.5)
add_compile_definitions(RENSA_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                        RENSA_PROGRAM_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

add_library(rensa_test_support STATIC support/folder.c)
target_link_libraries(rensa_test_support PUBLIC rensa_base PkgConfig::CMOCKA)

# One test program for each *_test.c in `folder`, linked to the further arguments and to the
# folder's other C files.
function(rensa_tests folder)
  string(MAKE_C_IDENTIFIER ${folder} prefix)
  file(GLOB programs CONFIGURE_DEPENDS ${folder}/*_test.c)
  file(GLOB fixtures CONFIGURE_DEPENDS ${folder}/*.c)
  list(FILTER fixtures EXCLUDE REGEX "_test\\.c$")
  set(libraries ${ARGN} rensa_test_support)
  if(fixtures)
    add_library(${prefix}_fixtures STATIC ${fixtures})
    target_link_libraries(${prefix}_fixtures PUBLIC ${libraries})
    set(libraries ${prefix}_fixtures)
  endif()
  foreach(source ${programs})
    get_filename_component(name ${source} NAME_WE)
    add_executable(${prefix}_${name} ${source})
    target_link_libraries(${prefix}_${name} PRIVATE ${libraries})
    set_target_properties(${prefix}_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                          ${CMAKE_CURRENT_BINARY_DIR})
    add_test(NAME ${folder}/${name} COMMAND ${prefix}_${name})
    set_tests_properties(${folder}/${name} PROPERTIES TIMEOUT 600)
  endforeach()
endfunction()

rensa_tests(unit/base rensa_base)
rensa_tests(unit/game rensa_ai)
rensa_tests(unit/ai unit_game_fixtures)
rensa_tests(unit/protocol rensa_protocol rensa_ai)
rensa_tests(unit/replay rensa_protocol rensa_ai)
rensa_tests(unit/play rensa_play)
rensa_tests(unit/review rensa_play unit_game_fixtures)

# The tests above are of the portable libraries. Those below need the rest.
if(RENSA_PORTABLE_ONLY)
  return()
endif()
target_sources(rensa_test_support PRIVATE support/authority.c support/postgres.c)
target_link_libraries(rensa_test_support PUBLIC PkgConfig::OPENSSL PkgConfig::PQ PkgConfig::SODIUM)

rensa_tests(unit/layout rensa_io)
rensa_tests(unit/wasm rensa_wasm_glue PkgConfig::JANSSON)
rensa_tests(unit/cli rensa_cli)
rensa_tests(unit/io rensa_io)
rensa_tests(unit/host rensa_server_host)
rensa_tests(unit/web rensa_server_web)
rensa_tests(unit/growth unit_protocol_fixtures rensa_server_core rensa_client_core)
rensa_tests(unit/rating rensa_server_core)
rensa_tests(unit/bracket rensa_server_core)
rensa_tests(unit/entrants rensa_server_entrants)
rensa_tests(unit/store rensa_server_store)
foreach(name career jobs leaders lookups rooms set_rounds sets)
  add_test(NAME unit/store/${name}_test_on_postgres COMMAND unit_store_${name}_test)
  set_tests_properties(unit/store/${name}_test_on_postgres PROPERTIES TIMEOUT 600
                       ENVIRONMENT TEST_ON_POSTGRES=1)
endforeach()

rensa_tests(e2e rensa_protocol PkgConfig::JANSSON)

rensa_tests(unit/net rensa_client_net)
rensa_tests(unit/load rensa_bot)
rensa_tests(unit/bot rensa_bot)
rensa_tests(sim/load sim_fixtures rensa_bot)
rensa_tests(e2e/bot e2e_fixtures rensa_client_net)
rensa_tests(e2e/host e2e_fixtures rensa_io rensa_server_assets)
rensa_tests(e2e/store e2e_host_fixtures unit_store_fixtures rensa_server_admin)
rensa_tests(e2e/fleet e2e_store_fixtures rensa_client_net)
rensa_tests(e2e/api e2e_store_fixtures rensa_server_web)
add_test(NAME examples/discord_results_test COMMAND python3
         ${CMAKE_CURRENT_SOURCE_DIR}/examples/discord_results_test.py ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})

rensa_tests(sim rensa_server_core rensa_client_core rensa_io)
rensa_tests(sim/tournament sim_fixtures rensa_server_store rensa_play)
rensa_tests(sim/fleet sim_tournament_fixtures)
rensa_tests(sim/soak sim_tournament_fixtures)
# With no sanitizer to weigh the server, the soak counts glibc's allocations itself.
if(NOT RENSA_SANITIZE AND CMAKE_LIBRARY_ARCHITECTURE MATCHES "linux-gnu")
  target_sources(sim_soak_soak_test PRIVATE soak/count_heap.c)
endif()
rensa_tests(sim/company sim_fixtures rensa_play)

add_subdirectory(fuzz)
rensa_tests(unit/ui rensa_ui rensa_server_core)
rensa_tests(unit/term rensa_term)
rensa_require(VTERM vterm>=0.1.4)
rensa_tests(e2e/term e2e_fixtures rensa_io PkgConfig::VTERM)
add_subdirectory(browser)

# What `./run races` builds and runs. docs/testing.md says which thread each is for.
add_custom_target(threaded_tests)
add_dependencies(threaded_tests rensa rensa-bot rensa-server)
foreach(test e2e/store/storage_test e2e/fleet/together_test e2e/api/tournament_test
             e2e/store/admin_test e2e/bot/league_test e2e/host/encryption_test e2e/term/menu_test
             unit/store/failure_test unit/store/jobs_test unit/store/threads_test
             e2e/bot/load_threads_test unit/bot/pilot_test unit/io/log_test unit/term/thinker_test)
  string(MAKE_C_IDENTIFIER ${test} target)
  add_dependencies(threaded_tests ${target})
  set_tests_properties(${test} PROPERTIES LABELS threaded)
endforeach()
