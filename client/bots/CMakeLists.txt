sortie_library(sortie_bots . sortie_client_core sortie_ai)
sortie_embed(sortie_bots report_page_files "${CMAKE_CURRENT_SOURCE_DIR}/report.css")
sortie_program(sortie-bots main.c sortie_bots)
