"""The learners: a file a family, with its rule, parameters, guarantee and source."""
