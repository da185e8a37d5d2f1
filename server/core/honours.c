#include "server/core/honours.h"

#include "base/text.h"

// Less than this is no feat.
enum { LEAST_STREAK = 3, LEAST_SHOTS = 30, LEAST_NEMESIS_KILLS = 2 };

static Honour honour_for(const Server *server, PlayerSlot slot, uint32_t amount) {
    Honour honour = {0};
    if (amount > 0) {
        honour = (Honour){.amount = amount, .slot = slot};
        text_copy(honour.name, sizeof honour.name, server->seats[slot].info.name);
    }
    return honour;
}

static bool has_won(const World *world, PlayerSlot slot) {
    const MatchStatus *status = world_status(world);
    const Team team = (Team)world_player(world, slot)->team;
    return status->outcome == OUTCOME_VICTORY ||
           (status->outcome == OUTCOME_PLAYER_WINS && status->winner == slot) ||
           (status->outcome == OUTCOME_BLUE_WINS && team == TEAM_BLUE) ||
           (status->outcome == OUTCOME_RED_WINS && team == TEAM_RED);
}

static void consider_for_awards(Server *server, PlayerSlot slot) {
    const Deeds *deeds = world_deeds(server->world, slot);
    const uint32_t amounts[AWARD_COUNT] = {
        [AWARD_BANK_SHOT] = deeds->best_bank.bounces,
        [AWARD_REVIVES] = deeds->revives,
        [AWARD_STREAK] = deeds->best_streak >= LEAST_STREAK ? deeds->best_streak : 0,
        [AWARD_AIM] = deeds->shots >= LEAST_SHOTS
                          ? min_uint((uint32_t)((uint64_t)deeds->hits * 100 / deeds->shots), 100)
                          : 0};
    for (Award award = 0; award < AWARD_COUNT; award++) {
        Honour *held = &server->honours.awards[award];
        const bool flew_further =
            award == AWARD_BANK_SHOT && held->amount > 0 &&
            bank_shot_is_better(deeds->best_bank,
                                world_deeds(server->world, held->slot)->best_bank);
        if (amounts[award] > held->amount || flew_further) {
            *held = honour_for(server, slot, amounts[award]);
        }
    }
}

// Of two with as many wins, a person comes before a bot.
static void consider_for_tally(Server *server, PlayerSlot slot) {
    const Seat *seat = &server->seats[slot];
    Honour *winners = server->honours.winners;
    for (uint32_t i = 0; i < HONOURS_WINNERS && seat->wins > 0; i++) {
        if (seat->wins > winners[i].amount || (seat->wins == winners[i].amount && !seat->info.bot &&
                                               server->seats[winners[i].slot].info.bot)) {
            memmove(&winners[i + 1], &winners[i], (HONOURS_WINNERS - 1 - i) * sizeof *winners);
            winners[i] = honour_for(server, slot, seat->wins);
            return;
        }
    }
}

void honours_confer(Server *server) {
    server->honours = (Honours){0};
    for (PlayerSlot slot = 0; slot < server->slot_count; slot++) {
        if (world_has_player(server->world, slot)) {
            server->seats[slot].wins += has_won(server->world, slot);
            consider_for_awards(server, slot);
        }
        consider_for_tally(server, slot);
    }
}

static void send_honours(Server *server, const Connection *connection) {
    Message message = {.kind = MESSAGE_HONOURS, .honours = server->honours};
    message.honours.own_wins = server->seats[connection->slot].wins;
    if (world_has_player(server->world, connection->slot)) {
        const Deeds *deeds = world_deeds(server->world, connection->slot);
        const Rival nemesis = deeds_nemesis(deeds);
        message.honours.own_streak = deeds->best_streak;
        message.honours.nemesis = honour_for(
            server, nemesis.slot, nemesis.kills >= LEAST_NEMESIS_KILLS ? nemesis.kills : 0);
    }
    server_send(server, connection, &message);
}

// One message at a time, so that a large match's results do not all leave in one tick.
void honours_send(Server *server, Connection *connection) {
    EndingSent *sent = &connection->ending_sent;
    if (!sent->honours) {
        sent->honours = true;
        send_honours(server, connection);
    } else if (sent->cards < server->ballot.card_count) {
        server_send(server, connection,
                    &(Message){.kind = MESSAGE_CARD, .card = server->cards[sent->cards++]});
    } else if (sent->ballot_revision != server->ballot_revision) {
        Message message = {.kind = MESSAGE_BALLOT, .ballot = server->ballot};
        message.ballot.own_pick = server->seats[connection->slot].info.pick;
        sent->ballot_revision = server->ballot_revision;
        server_send(server, connection, &message);
    }
}
