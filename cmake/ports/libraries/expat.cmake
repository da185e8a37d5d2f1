file(CONFIGURE OUTPUT "${generated}/expat_config.h" CONTENT "")
sortie_port_library(EXPAT expat FILES expat/lib/xmlparse.c expat/lib/xmlrole.c expat/lib/xmltok.c
    INCLUDE expat/lib DEFINE XML_STATIC
    PRIVATE_DEFINE BYTEORDER=1234 XML_CONTEXT_BYTES=1024 XML_DTD XML_NS)
