sortie_port_library(UTF8PROC utf8proc FILES utf8proc.c INCLUDE . DEFINE UTF8PROC_STATIC)
