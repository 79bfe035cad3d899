import pytest

from playgrade.review.class_state import key_of
from playgrade.store.mark_log import MarkLog
from review.classes import TOKEN, Marker, publish


@pytest.fixture
def marker(tmp_path):
    return Marker(publish(tmp_path)).look()


@pytest.mark.parametrize("prefix", ["", "/wrong", f"/{TOKEN}x", f"/{TOKEN[:-1]}", "/é", f"//x/{TOKEN}"])
def test_nothing_is_served_without_the_token(marker, prefix):
    for route in ("/", "/static/main.js", "/api/class", f"/files/{marker.seen['digest']}/0"):
        assert marker.client.get(f"/{TOKEN}{route}").status_code == 200
        response = marker.client.get("/", environ_overrides={"PATH_INFO": prefix + route})
        assert response.status_code == 403 and TOKEN not in response.text


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "127.0.0.1:9000"}, 200),
        ({"Host": "other.invalid"}, 403),
        ({"Host": "localhost.other.invalid"}, 403),
        ({"Origin": "http://other.invalid"}, 403),
        ({"Origin": "http://localhost:9000"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
    ],
)
def test_other_hosts_and_origins_are_refused_even_with_the_token(marker, headers, status):
    assert marker.client.get(f"/{TOKEN}/api/class", headers=headers).status_code == status


def test_a_link_from_elsewhere_opens_the_page(marker):
    assert marker.client.get(f"/{TOKEN}/", headers={"Sec-Fetch-Site": "cross-site"}).status_code == 200


@pytest.mark.parametrize(("origin", "saved"), [(None, 0), ("http://other.invalid", 0), ("http://localhost", 1)])
def test_only_the_page_itself_can_save(marker, tmp_path, origin, saved):
    body = {"marker": "m", "version": 0, "check": "names", "points": 1, "worth": 3, "digest": ""}
    headers = {"Origin": origin} if origin else {}
    marker.client.post(f"/{TOKEN}/api/students/{key_of('ada')}/mark", json=body, headers=headers)
    assert len(MarkLog(tmp_path).edits()) == saved


@pytest.mark.parametrize("route", ["static/..%2Fapp.py", "files/..%2Fclass/0", "files/../0", "api/students/nobody"])
def test_what_is_not_the_class_or_the_page_is_not_found(marker, route):
    assert marker.client.get(f"/{TOKEN}/{route}").status_code == 404
