MEMORY {
    flash (rx) : ORIGIN = 0, LENGTH = 256K
    ram (rw) : ORIGIN = 0x20000000, LENGTH = 16K
}

reset_control = 0xe000ed0c;

SECTIONS {
    .text : {
        LONG(ORIGIN(ram) + LENGTH(ram)) /* the first stack pointer */
        KEEP(*(.vectors.core))
        KEEP(*(.vectors.device))
        *(.text* .rodata*)
    } > flash
    .ARM.exidx : { *(.ARM.exidx*) } > flash
    .data : ALIGN(8) { data_start = .; *(.data*) . = ALIGN(8); data_end = .; } > ram AT > flash
    data_image = LOADADDR(.data);
    .bss : { *(.bss* COMMON) . = ALIGN(4); bss_end = .; } > ram
}
