# check-tf-data: passes records from TensorFlow's writer through ours to tf.data.
# check-batches: compares batches with tf.io.parse_example and parse_sequence_example.
# check-tensorboard: compares our logs and `tfpb scalars` with TensorBoard's loader.
RECORD_CHECKS := tests/system/tensorflow/record
RECORD_PROGRAMS := $(addprefix $(BUILD)/$(RECORD_CHECKS)/,copy_records print_batches write_log)

$(RECORD_PROGRAMS): %: %.o $(BUILD)/libtfpb.a
	$(call say,link)$(LINK) -o $@ $^ $(DEPENDENCY_LIBS)

.PHONY: check-tf-data check-batches check-tensorboard
check-tensorflow-python: check-batches check-tensorboard

check-tf-data: $(BUILD)/$(RECORD_CHECKS)/copy_records $(BUILD)/tfpb
	$(TENSORFLOW_PYTHON) $(RECORD_CHECKS)/tf_data.py check $^ \
		$(SHARED)/corpus/*.tfrecord $(SHARED)/corpus/*.tfevents

check-batches: $(BUILD)/$(RECORD_CHECKS)/print_batches
	$(TENSORFLOW_PYTHON) $(RECORD_CHECKS)/batches.py $<

check-tensorboard: $(BUILD)/tfpb $(BUILD)/$(RECORD_CHECKS)/write_log
	$(TENSORFLOW_PYTHON) $(RECORD_CHECKS)/tensorboard_logs.py check $^ \
		$(SHARED)/corpus/*.tfevents $(SHARED)/inputs/records/*.tfevents

-include $(RECORD_PROGRAMS:=.d)
