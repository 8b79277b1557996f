/* Given to the compiler of `pawl run --native` with -include, it makes the program stream a dump into $DUMP. */
struct pawl_recorder *driver_recorder(void);
#define PAWL_DRIVER_RECORDER driver_recorder()
