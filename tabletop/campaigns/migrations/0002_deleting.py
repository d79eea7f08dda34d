from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = (("campaigns", "0001_initial"),)

    operations = (
        migrations.AddField(model_name="campaign", name="is_open", field=models.BooleanField(default=True)),
        migrations.AddField(
            model_name="campaign", name="deleted", field=models.DateTimeField(blank=True, null=True)
        ),
    )
