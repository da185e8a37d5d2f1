sortie_library(sortie_bots_report report sortie_client_core sortie_ai)
sortie_embed(sortie_bots_report report_page_files "${CMAKE_CURRENT_SOURCE_DIR}/report/report.css")
sortie_library(sortie_bots run sortie_bots_report sortie_directory)
# The load tester measures Linux, and calls it directly.
target_compile_definitions(sortie_bots_report PRIVATE _GNU_SOURCE)
target_compile_definitions(sortie_bots PRIVATE _GNU_SOURCE)
sortie_program(sortie-bots main.c sortie_bots)
