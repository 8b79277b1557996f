PAWL ?= pawl
GENERATED = gen/kettle.pawl.c

kettle: main.c $(GENERATED)
	$(CC) $(CPPFLAGS) $(CFLAGS) -I gen main.c gen/*.c $(LDFLAGS) -o $@

gen/%.pawl.c gen/%.pawl.h: %.yaml
	"$(PAWL)" compile $< --runtime -o gen --depfile gen/$*.d

-include $(wildcard gen/*.d)

.PHONY: clean
clean:
	rm -rf kettle gen
