from biotopics.pipeline.resources import memory, minutes


def test_estimates_follow_the_input_and_double_on_each_retry(tmp_path):
    (tmp_path / "10x").mkdir()
    (tmp_path / "10x" / "matrix.mtx").write_bytes(bytes(2_000_000))
    (tmp_path / "sheet.tsv").write_bytes(bytes(1_000_000))
    inputs = [tmp_path / "10x", tmp_path / "sheet.tsv"]

    estimate = memory(100, per_input_mb=10)
    assert [estimate(None, inputs, attempt) for attempt in (1, 2, 3)] == [130, 260, 520]
    assert minutes(1, per_input_mb=0.1)(None, inputs, 1) == 2
