import django.db.models.deletion
from django.db import migrations, models

import tabletop.accounts.codes


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0002_deleting"),
    ]

    operations = [
        migrations.CreateModel(
            name="DisplayLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "code",
                    models.CharField(default=tabletop.accounts.codes.new_code, max_length=24, unique=True),
                ),
                (
                    "campaign",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="display_link",
                        to="campaigns.campaign",
                    ),
                ),
            ],
        ),
    ]
