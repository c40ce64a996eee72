/* Configures a session from text, such as 'device_count { key: "CPU" value: 3 }', and lists the
 * devices that it then has. */
#include <string.h>
#include <tfpb/c_api.h>

#include "must.h"

int main(int argc, char **argv) {
    const char *text = argc > 1 ? argv[1] : "intra_op_parallelism_threads: 2";
    tfpb_arena *arena = tfpb_arena_new();
    void *config = need(tensorflow__config_proto__from_text(arena, text, strlen(text), &error));
    TF_SessionOptions *options = need(tfpb_to_tf_session_options(arena, config, &error));

    TF_Status *status = TF_NewStatus();
    TF_Graph *graph = TF_NewGraph();
    TF_Session *session = TF_NewSession(graph, options, status);
    must(tfpb_tf_ok(status, &error));
    TF_DeviceList *devices = TF_SessionListDevices(session, status);
    for (int i = 0; i < TF_DeviceListCount(devices); i++) {
        puts(TF_DeviceListName(devices, i, status));
    }

    TF_DeleteDeviceList(devices);
    TF_DeleteSession(session, status);
    TF_DeleteGraph(graph);
    TF_DeleteStatus(status);
    TF_DeleteSessionOptions(options);
    tfpb_arena_free(arena);
}
