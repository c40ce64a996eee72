# check-tensorflow-python: compares with TensorFlow's Python, from conda-forge, on $(SHARED).
TENSORFLOW_PYTHON ?= $(eval TENSORFLOW_PYTHON := $$(shell scripts/conda-env.sh \
	python-tensorflow python=3.11 tensorflow-cpu=2.19.1)/bin/python)$(TENSORFLOW_PYTHON)

SAVED_MODELS = $(addprefix $(SHARED)/saved_models/,counter half_plus_two_cpu half_plus_two_tf2_cpu) \
	$(SHARED)/corpus/mobilenet_v2.saved_model.pb $(addprefix tests/tensorflow/data/models/,affine mixed)

.PHONY: check-tensorflow-python check-signatures

check-tensorflow-python: check-signatures

check-signatures: $(BUILD)/tests/tensorflow/signature_test
	rm -rf $(BUILD)/signatures && mkdir $(BUILD)/signatures
	TF_CPP_MIN_LOG_LEVEL=3 $(TENSORFLOW_PYTHON) tests/tensorflow/data/list_signatures.py \
		$(BUILD)/signatures $(SAVED_MODELS)
	TFPB_MODELS=$(BUILD)/signatures $<

-include tests/tensorflow/profiles.mk
