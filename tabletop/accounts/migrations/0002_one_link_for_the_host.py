from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
    ]

    operations = [
        migrations.AddConstraint(
            model_name="welcome",
            constraint=models.UniqueConstraint(
                condition=models.Q(("makes_host", True)), fields=("makes_host",), name="one_link_for_the_host"
            ),
        ),
    ]
