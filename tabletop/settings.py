"""Every setting, read from the environment. Loading them makes the data folder and its secret."""

from datetime import timedelta
from hashlib import sha256
from pathlib import Path

import environ

from tabletop.hosting import data, environment

env = environ.Env()

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries templates and static files inside the package; a checkout has them beside it.
IS_CHECKOUT = not (PACKAGE_DIR / "templates").is_dir()
ASSETS_DIR = PACKAGE_DIR.parent if IS_CHECKOUT else PACKAGE_DIR
DATA_DIR = data.open_data_folder(env.str("TABLETOP_DATA", ""))

DEBUG = False
SECRET_KEY = env.str("TABLETOP_SECRET_KEY", "") or data.secret_key(DATA_DIR)

# Commands a second for each seat; 0 turns the limit off.
TABLETOP_RATE_LIMIT: float = environment.rate_limit(env.str("TABLETOP_RATE_LIMIT", "") or "20")

# Megabytes of pictures that a campaign may have, and that one player may upload to it.
TABLETOP_CAMPAIGN_PICTURES_MB: int = environment.megabytes(env, "TABLETOP_CAMPAIGN_PICTURES_MB", 1024)
TABLETOP_PLAYER_PICTURES_MB: int = environment.megabytes(env, "TABLETOP_PLAYER_PICTURES_MB", 50)

# Addresses. `tabletop serve` sets these five from its options.

TABLETOP_BIND: str = env.str("TABLETOP_BIND", "127.0.0.1")
TABLETOP_PORT: int = env.int("TABLETOP_PORT", 8000)
TABLETOP_LAN: bool = env.bool("TABLETOP_LAN", False)
TABLETOP_TUNNEL: bool = env.bool("TABLETOP_TUNNEL", False)
TABLETOP_URL: str = environment.public_origin(url) if (url := env.str("TABLETOP_URL", "")) else ""

ALLOWED_HOSTS = [
    "localhost",
    "127.0.0.1",
    "[::1]",
    *environment.host_names(TABLETOP_URL, *env.list("TABLETOP_HOSTS", default=[])),
    # The room's and the tunnel's names come and go, so the own_hosts_only middleware decides on the rest.
    "*",
]
CSRF_TRUSTED_ORIGINS = [TABLETOP_URL] if TABLETOP_URL else []
# Set by the https_behind_proxy middleware. With no HTTP_ prefix, no client can send it.
SECURE_PROXY_SSL_HEADER = ("TABLETOP_SCHEME", "https")
SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # The same middleware sends it, over https only.
SECURE_REFERRER_POLICY = "same-origin"
TABLETOP_PROXIES = environment.proxies(env.str("TABLETOP_PROXIES", ""), bool(TABLETOP_URL) or TABLETOP_TUNNEL)
if TABLETOP_URL.startswith("https:") and not TABLETOP_LAN:
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 180 * 24 * 60 * 60
    # The proxy redirects to https (W008). HSTS for subdomains and preloading are the domain owner's choice.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W008", "security.W021"]

# The application

INSTALLED_APPS = [
    "daphne",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "axes",
    "django_htmx",
    "tabletop.hosting",
    "tabletop.accounts",
    "tabletop.campaigns",
    "tabletop.sheets",
    "tabletop.table",
    "tabletop.screens.dashboard",
    "tabletop.pictures",
    "tabletop.display",
    "tabletop.archives",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "tabletop.hosting.middleware.own_hosts_only",
    "tabletop.hosting.middleware.https_behind_proxy",
    "tabletop.hosting.middleware.content_security_policy",
    "django.middleware.gzip.GZipMiddleware",
    "tabletop.hosting.static.StaticFilesMiddleware",
    "tabletop.accounts.cookies.adopt_earlier_cookies",
    "tabletop.accounts.cookies.renew_aging_cookies",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "axes.middleware.AxesMiddleware",
    "tabletop.api.responses.wrong_method_as_json",
]
ROOT_URLCONF = "tabletop.urls"
ASGI_APPLICATION = "tabletop.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["django.templatetags.static", "tabletop.screens.shared.tags"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [ASSETS_DIR / "templates" / "jinja2"],
        "OPTIONS": {"environment": "tabletop.screens.shared.tags.jinja_environment"},
    },
]
DATABASES = {"default": environment.database(env.str("DATABASE_URL", ""), DATA_DIR)}
TABLETOP_REDIS_URL: str = environment.redis_url(env.str("REDIS_URL", ""), DATABASES["default"])
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TIME_ZONE = "UTC"
USE_I18N = False

# Signing in

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 8}}
]
LOGIN_URL = "accounts:login"
LOGIN_REDIRECT_URL = "campaigns:list"
SESSION_ENGINE = "tabletop.accounts.sessions"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
# Servers on one host name share cookies. A restored copy has the same secret, but another database.
_INSTALLATION = sha256(ascii([SECRET_KEY, str(DATABASES["default"]["NAME"])]).encode()).hexdigest()[:8]
SESSION_COOKIE_NAME = f"sessionid_{_INSTALLATION}"
CSRF_COOKIE_NAME = f"csrftoken_{_INSTALLATION}"

AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_LOCKOUT_TEMPLATE = "accounts/locked.html"
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True  # It would store the path of each personal link that signs someone in.

# Between processes. RedisChannelLayer, unlike this one, drops idle connections.

if TABLETOP_REDIS_URL:
    _REDIS = {"address": TABLETOP_REDIS_URL, "socket_timeout": 3, "health_check_interval": 5}
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [_REDIS], "prefix": f"tabletop:{_INSTALLATION}"},
        }
    }

# Static files

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "tabletop.hosting.static.VersionedStorage"},
}
WHITENOISE_USE_FINDERS = True
WHITENOISE_AUTOREFRESH = IS_CHECKOUT
WHITENOISE_ALLOW_ALL_ORIGINS = False
# For an address with no version in it.
WHITENOISE_MAX_AGE = 0

# Errors go to the console. Below that level, Django, Daphne and axes all quote request paths.

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "filters": {"routes": {"()": "tabletop.hosting.logs.RoutesNotPaths"}},
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "filters": ["routes"], "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "ERROR"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "tabletop": {"level": "WARNING"},
        # It would print a traceback for each second that Redis is down.
        "channels_redis": {"level": "CRITICAL"},
    },
}
