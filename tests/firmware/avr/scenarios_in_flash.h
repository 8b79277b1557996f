/* Comes before the glue, which would otherwise put the scenarios in RAM. */
#include "pawl_rom.h"

#define PAWL_DRIVER_ROM PAWL_ROM
#define PAWL_DRIVER_ROM_BYTE(address) PAWL_READ8(*(address))
