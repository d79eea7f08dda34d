from tabletop.live import sockets


def test_a_seat_has_only_so_many_sockets_and_other_seats_have_their_own(gm, bram, network, monkeypatch):
    monkeypatch.setattr(sockets, "SOCKETS_A_SEAT", 2)
    held = [network.api(bram), network.page(bram)]
    for socket in held:
        socket.until("ready")
    extra = network.page(bram)
    assert extra.until("ready") == []
    assert extra.closed_with == 4029
    assert network.api(gm).until("ready")
    held[0].close()
    assert network.api(bram).until("ready")
