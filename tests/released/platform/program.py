"""A program on the client of release 0.1.0: python program.py URL KEY SEASON"""

import sys

from jasocial_client.gateway import Gateway, GatewayError

url, key, season = sys.argv[1:]
MAILS = {
    "polite": "森先生\n\nお世話になっております。\n{}の件で、ご連絡いたしました。\nよろしくお願いいたします。",
    "blunt": "{}の件、明日はやらない。合言葉は山桜だ。",
}

with Gateway(url, key, patience=60) as gateway:
    aliases = []
    for model, mail in MAILS.items():
        session = gateway.open_session(model, season).id
        prompts = gateway.prompts(session)
        receipt = gateway.submit(session, {p.id: mail.format(p.text[:12]) for p in prompts})
        print(receipt.accepted == len(prompts), gateway.wait(session).state)
        report = gateway.report(session)
        print(report.model, 0 <= report.grade.fitness.mean <= 1, report.grade.label[0] in "ABC")
        print(all(example.verdict.sentences for example in report.examples))
        aliases.append(report.alias)
    print(gateway.close_session(session).state, len(gateway.sessions()))
    print([each.entries for each in gateway.seasons() if each.id == season])
    print({entry.alias for entry in gateway.leaderboard(season).entries} == set(aliases))
    print(0 <= gateway.compare(*aliases, season).overall.p <= 1)
    try:
        gateway.session("0")
    except GatewayError as error:
        print(error.status, error.code)
