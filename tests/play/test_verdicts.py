from playgrade.play import failed, passed, review, worst


def test_a_fault_beats_a_doubt_and_ends_the_search():
    verdicts = iter([passed(), review("first"), None, failed("wrong"), failed("never reached")])
    assert worst(verdicts).message == "wrong"
    assert next(verdicts).message == "never reached"


def test_the_first_doubt_beats_any_number_of_passes():
    assert worst([passed(), review("first"), review("second")]).message == "first"
    assert worst([None, passed()], passed("all is well")).message == "all is well"
