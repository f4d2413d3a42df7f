def test_one_command_ends_the_borrowing(cli, tmp_path, monkeypatch):
    monkeypatch.setattr("tingpai.judge.value.choosing.data_folder", lambda: tmp_path)
    rules = tmp_path / "club.toml"
    rules.write_text('extends = "korean"\nminimum = 3\n')

    def advice():
        return " ".join(cli("advise", "2234677889m2356p", "--rules", rules).rows)

    assert "borrowed from the rules korean" in advice()
    sizes = ("--games", 100, "--calibrate", 0, "--check", 10, "--workers", 1)
    assert "now have their own judge" in cli("judge", "--rules", rules, *sizes).out
    assert "borrowed" not in advice()
    assert "come with a judge" in cli("judge", "--rules", "hk").error
