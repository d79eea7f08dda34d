from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("sheets", "0002_read_only_link"),
    ]

    operations = [
        migrations.AddField(
            model_name="readonlylink",
            name="made_by",
            field=models.CharField(blank=True, default="", max_length=12),
        ),
    ]
