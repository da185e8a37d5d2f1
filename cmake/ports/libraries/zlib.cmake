sortie_port_library(ZLIB zlib FILES *.c EXCLUDE "/gz[a-z]+\\.c$" INCLUDE .)
