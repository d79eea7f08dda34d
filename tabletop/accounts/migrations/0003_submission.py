from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = (("accounts", "0002_one_link_for_the_host"),)

    operations = (
        migrations.CreateModel(
            name="Submission",
            fields=[
                ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("made", models.CharField(max_length=64)),
                ("created", models.DateTimeField(auto_now_add=True)),
            ],
        ),
    )
