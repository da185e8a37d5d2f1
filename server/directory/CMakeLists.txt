if(WIN32)
    return()
endif()

sortie_library(sortie_directory_service . sortie_directory sortie_http_daemon sortie_log)
sortie_program(sortie-directory main.c sortie_directory_service)
