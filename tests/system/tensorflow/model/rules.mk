# check-tensorflow-python: compares with TensorFlow's Python, from conda-forge, on $(SHARED).
TENSORFLOW_ENV := scripts/conda-env.sh python-tensorflow
TENSORFLOW_PYTHON ?= TF_CPP_MIN_LOG_LEVEL=2 "$$($(TENSORFLOW_ENV))/bin/python"
SAVED_MODELS = $(addprefix $(SHARED)/saved_models/,counter half_plus_two_cpu half_plus_two_tf2_cpu) \
	$(SHARED)/corpus/mobilenet_v2.saved_model.pb $(addprefix tests/data/tensorflow/models/,affine mixed)

setup-dev: conda/python-tensorflow

.PHONY: check-tensorflow-python check-signatures check-checkpoints

check-tensorflow-python: check-checkpoints check-signatures check-timeline check-tf-data

check-signatures: $(BUILD)/tests/unit/tensorflow/model/signature_test
	rm -rf $(BUILD)/signatures && mkdir $(BUILD)/signatures
	$(TENSORFLOW_PYTHON) tests/system/tensorflow/model/list_signatures.py \
		$(BUILD)/signatures $(SAVED_MODELS)
	TFPB_MODELS='$(addprefix $(BUILD)/signatures/,$(notdir $(SAVED_MODELS)))' $<

# At this scale an index has several blocks, and a tensor is read in several chunks.
check-checkpoints: $(BUILD)/tfpb
	$(TENSORFLOW_PYTHON) tests/data/tensorflow/make_checkpoints.py $(BUILD)/checkpoints 150
	$(TENSORFLOW_PYTHON) tests/system/tensorflow/model/compare_checkpoints.py $< \
		$(addprefix $(BUILD)/checkpoints/,dtypes foreign objects) \
		$(basename $(wildcard $(SHARED)/saved_models/*/variables/variables.index))
