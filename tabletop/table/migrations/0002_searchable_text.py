from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("table", "0001_initial")]

    operations = [
        migrations.AddField(model_name="event", name=name, field=models.TextField(blank=True, default=""))
        for name in ("text_for_gms", "text_for_others")
    ]
