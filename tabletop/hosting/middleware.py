"""Protections that depend on the address a request came to, since --lan and --url can both be on."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.http.request import split_domain_port

from tabletop.hosting import addresses

Handler = Callable[[HttpRequest], HttpResponseBase]

_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)


def own_hosts_only(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        host = request.META.get("HTTP_HOST") or request.META["SERVER_NAME"]
        if addresses.is_allowed_host(host):
            return get_response(request)
        # Plain text, because the stylesheets would be refused under this name too.
        return HttpResponse(_wrong_host_advice(host), status=400, content_type="text/plain; charset=utf-8")

    return middleware


def https_behind_proxy(get_response: Handler) -> Handler:
    """Counts requests to an https --url as secure, and marks their cookies so."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if _came_by_https(request):
            request.META["TABLETOP_SCHEME"] = "https"  # See SECURE_PROXY_SSL_HEADER.
        response = get_response(request)
        # The host's own browser and the LAN come by plain http, where a secure cookie would be dropped.
        for cookie in response.cookies.values():
            cookie["secure"] = request.is_secure()
        if request.is_secure():
            # Over plain http, browsers report this header as an error.
            response.headers.setdefault("Cross-Origin-Opener-Policy", "same-origin")
        return response

    return middleware


def content_security_policy(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        # Older Safari does not count websockets as 'self', so they are named. A policy cannot name IPv6.
        origins = {f"{request.scheme}://{request.get_host()}", addresses.public_url()}
        sockets = sorted(
            origin.replace("http", "ws", 1) for origin in origins if origin and "[" not in origin
        )
        connect = " ".join(["connect-src 'self'", *sockets])
        response.headers.setdefault("Content-Security-Policy", f"{_POLICY}; {connect}")
        return response

    return middleware


def _came_by_https(request: HttpRequest) -> bool:
    # A proxy that rewrites Host says so in this header. Forging it only makes one's own cookies stricter.
    forwarded = request.headers.get("X-Forwarded-Proto") == "https"
    is_public_https = (addresses.public_url() or "").startswith("https:")
    return addresses.is_https_host(request.get_host()) or (forwarded and is_public_https)


def _wrong_host_advice(host: str) -> str:
    name, _port = split_domain_port(host)
    if not name:
        return "Tabletop cannot read the host name in this request; open the address that it printed.\n"
    remedy = "with --lan"
    if not addresses.is_lan_name(name):
        remedy = f"with --url https://{host} (behind a proxy or tunnel) or with TABLETOP_HOSTS={name}"
    return f"Tabletop is not set up to answer at {name}; if you are its host, start it again {remedy}.\n"
