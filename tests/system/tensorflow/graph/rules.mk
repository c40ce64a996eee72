# check-graphs: graphs' edits and summaries against TensorFlow's Python.
# check-pointer-types: that a wrong `owner` or `graph` does not compile.
EDIT_GRAPH := $(BUILD)/tests/system/tensorflow/graph/edit_graph

$(EDIT_GRAPH): %: %.o $(BUILD)/libtfpb.a
	$(call say,link)$(LINK) -o $@ $^ $(DEPENDENCY_LIBS)

.PHONY: check-graphs check-pointer-types

check-tensorflow-python: check-graphs
check-tensorflow: check-pointer-types

check-graphs: $(EDIT_GRAPH) $(BUILD)/tfpb
	$(TENSORFLOW_PYTHON) tests/system/tensorflow/graph/compare_graphs.py $^ \
		$(SHARED)/corpus/mobilenet_v2.frozen.pb $(SHARED)/corpus/densenet121.graph.pb \
		$(SHARED)/inputs/models/loop.graph.pb

check-pointer-types: | $(GENERATED)
	tests/system/tensorflow/graph/check-pointer-types.sh '$(CC)' '$(CXX)' $(INCLUDES)

-include $(EDIT_GRAPH).d
