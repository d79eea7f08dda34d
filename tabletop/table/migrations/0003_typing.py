from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("table", "0002_searchable_text")]

    operations = [
        migrations.AddField(model_name="command", name="typing", field=models.BooleanField(default=False)),
    ]
