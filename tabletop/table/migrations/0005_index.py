from typing import Any

import django.db.models.deletion
from django.db import migrations, models

from rules.registry import GAMES
from tabletop.table.index import columns_of


def fill(apps: Any, schema_editor: Any) -> None:
    entries = apps.get_model("table", "IndexEntry").objects
    for model in (apps.get_model("table", "Record"), apps.get_model("sheets", "Character")):
        known = model.objects.filter(campaign__game__in=list(GAMES))
        rows = known.values_list("campaign_id", "campaign__game", "kind", "data")
        for campaign, game, kind, data in rows.iterator(100):
            if columns := columns_of(GAMES[game].documents[kind].model_validate(data)):
                entries.create(campaign_id=campaign, **columns)


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0003_device"),
        ("sheets", "0001_initial"),
        ("table", "0004_typing_and_search"),
    ]

    operations = [
        migrations.CreateModel(
            name="IndexEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=64)),
                ("subject", models.CharField(max_length=64)),
                ("kind", models.CharField(max_length=40)),
                ("name", models.TextField(blank=True)),
                ("links", models.TextField(blank=True)),
                ("text", models.TextField(blank=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="index_entries",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["campaign", "name"], name="index_entry_name")],
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "key"), name="index_entry_key_is_unique")
                ],
            },
        ),
        migrations.RunPython(fill, migrations.RunPython.noop),
    ]
